"""Long work, done in a child process so that it holds neither a request thread nor the GIL.

The worker that takes a request supervises its job. Everything else that is known of a job is in
the database, so any worker on any machine can show it, cancel it or send its file.
"""
