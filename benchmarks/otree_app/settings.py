"""The least oTree project that does what a table does: groups of five, each vote stored and told to the group."""

SESSION_CONFIGS = [{"name": "vote", "app_sequence": ["vote"], "num_demo_participants": 30}]
SESSION_CONFIG_DEFAULTS = {"real_world_currency_per_point": 1, "participation_fee": 0}
LANGUAGE_CODE = "en"
SECRET_KEY = "only-ever-on-loopback"
