"""The pages that start a simulation and chart its results. The interface calls a simulation a test."""
