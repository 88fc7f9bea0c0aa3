# Slow to compile, so other targets are built only when asked for.
list(GET usual_targets -1 family_targets)
