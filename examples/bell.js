// A module of rules in JavaScript. docs/sandbox.md tells how to compile and load it.
import trip from "trip";

const manifest = {
  name: "bell",
  components: [{ name: "bell.ringer", version: 1, fields: [{ name: "rings", type: "integer" }] }],
  commands: [{ verb: "ring", entry: "ring", description: "Ring the bell." }],
  jobs: [{ name: "echo", entry: "echo" }],
};

/** @param {...unknown} request */
function ask(...request) {
  const { answer, error } = JSON.parse(trip(JSON.stringify([request])));
  if (error) throw new Error(error);
  return answer;
}

const entries = {
  /** @param {{ actor: number }} call */
  ring({ actor }) {
    const before = ask("has", actor, "bell.ringer")
      ? ask("read", actor, "bell.ringer", "rings")
      : 0;
    return {
      value: [`You ring the bell. That makes ${before + 1}.`, null, null, null],
      effects: [
        ["put", actor, "bell.ringer", { rings: before + 1 }],
        ["schedule", "echo", 3000, { ringer: ask("label", actor) }, null, "world"],
      ],
    };
  },
  /** @param {{ arguments: { ringer: string } }} call */
  echo: (call) => ({ effects: [["narrate", [call.arguments.ringer], "The bell echoes.", null]] }),
};

export function load() {
  return JSON.stringify({ manifest });
}

/** @param {string} text */
export function call(text) {
  const request = JSON.parse(text);
  try {
    return JSON.stringify(entries[request.entry](request));
  } catch (error) {
    return JSON.stringify({ error: String(error) });
  }
}
