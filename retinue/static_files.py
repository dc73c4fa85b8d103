"""How static files are stored for serving: compressed, and under names that hold their hash."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFilesStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Puts the hashed names in JavaScript's imports too. Modules can't then import in a circle."""

    support_js_module_import_aggregation = True
