from campaigns.jobs import supervisor
from campaigns.models import Job


def test_an_accounts_second_job_gives_way_to_another_accounts(monkeypatch):
    first, second, others = Job(user_id=1), Job(user_id=1), Job(user_id=2)
    started = []

    def supervise(pk):
        started.append(pk)
        if pk == first.pk:  # The other thread's next turn, while this job runs.
            supervisor._take_a_job()

    monkeypatch.setattr(supervisor, "_waiting", [])
    monkeypatch.setattr(supervisor, "supervise", supervise)
    for job in (first, second, others):
        supervisor.submit(job)
    supervisor._take_a_job()
    supervisor._take_a_job()
    assert started == [first.pk, others.pk, second.pk]
