import os

# Neither tests nor benchmarks may touch the user's own database.
os.environ.pop("KONRAD_DATABASE_URL", None)
