"""Rules that run in WebAssembly, and reach the world only through `sdk.host.Host`."""
