"""The one test that every card must pass, a plugin's too."""
