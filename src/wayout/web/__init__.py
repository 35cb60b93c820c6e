"""The page of `wayout open`. The browser sends what the user did, and draws what comes back."""
