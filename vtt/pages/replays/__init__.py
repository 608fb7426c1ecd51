"""The pages that replay a fight, download its log and fork it."""
