FROM python:3.12-slim
ENV PYTHONUNBUFFERED=1 RETINUE_DATA_DIR=/data
COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && rm -r /source \
    && useradd --uid 10001 --create-home retinue \
    && install -d -o retinue -m 700 /data
USER retinue
WORKDIR /data
EXPOSE 8000
CMD ["retinue", "serve", "--host", "0.0.0.0", "--workers", "2"]
