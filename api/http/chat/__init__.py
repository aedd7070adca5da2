"""OpenAI's chat completions protocol, over `AttnIO.respond`."""
