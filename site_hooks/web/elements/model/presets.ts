/** The servers whose address nobody should have to know. */

export const PRESETS = [
  { name: "OpenAI", vendor: "openai", address: "https://api.openai.com/v1", help: "hostedHelp" },
  {
    name: "Anthropic",
    vendor: "anthropic",
    address: "https://api.anthropic.com",
    help: "hostedHelp",
  },
  {
    name: "Gemini",
    vendor: "openai",
    address: "https://generativelanguage.googleapis.com/v1beta/openai",
    help: "hostedHelp",
  },
  { name: "Ollama", vendor: "openai", address: "http://localhost:11434/v1", help: "ollamaHelp" },
  {
    name: "LM Studio",
    vendor: "openai",
    address: "http://localhost:1234/v1",
    help: "lmStudioHelp",
  },
] as const;

/** The name of the hosted provider that a request goes to, if it is one of these. */
export function hostedAt(url: string): string | undefined {
  const hosted = PRESETS.filter(({ help }) => help === "hostedHelp");
  return hosted.find(({ address }) => url.startsWith(`${new URL(address).origin}/`))?.name;
}
