from hypothesis import settings

settings.register_profile("default", deadline=None, database=None)
settings.load_profile("default")
