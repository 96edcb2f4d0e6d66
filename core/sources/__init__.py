"""Where earlier work comes from: one module a service."""
