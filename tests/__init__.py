import os

# Neither tests nor benchmarks may touch the user's own database, or their settings for it.
for name in [name for name in os.environ if name.startswith(("KONRAD_DATABASE_URL", "PG"))]:
    del os.environ[name]
