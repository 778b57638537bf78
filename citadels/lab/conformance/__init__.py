"""The conformance test that every card must pass, including a plugin's."""
