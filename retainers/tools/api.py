from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from campaigns.acts import lock
from retainers.tools.throttle import View, throttled
from rules.calculators import Question
from rules.refusal import Refusal


def _error(request: HttpRequest, message: str, status: int, field: str = "") -> HttpResponse:
    return JsonResponse({"error": message, "field": field}, status=status)


def answering(kind: type[Question]) -> View:
    @login_not_required
    @csrf_exempt
    @require_POST
    @throttled(_error)
    def view(request: HttpRequest) -> HttpResponse:
        try:
            return JsonResponse(kind.model_validate_json(request.body).answer(lock.dice))
        except ValidationError as faults:
            fault = faults.errors()[0]
            return _error(request, f"{fault['msg']}.", 422, ".".join(map(str, fault["loc"])))
        except Refusal as refusal:
            return _error(request, refusal.message, 422, refusal.field or "")

    return view
