// No test may reach a real service with a key that happens to be on the machine.
for (const name of Object.keys(process.env)) {
  if (/(_API_KEY|_AUTH_TOKEN|_BASE_URL)$|^(AWS|AZURE|ANTHROPIC|CLAUDE|CODEX|OLLAMA)_/.test(name)) {
    delete process.env[name];
  }
}
