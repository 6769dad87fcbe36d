"""A small tool-using agent, built to be read. Start with agent.py."""
