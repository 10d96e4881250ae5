// The other end of src/api.rs.

/** @import { Answers } from "./types.js" */

const STOPPED = "Sandtable has stopped. Start it again and use the tab that it opens: your work is kept.";

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} details
 * @returns {Promise<Answers[Name]>} Rejects with a message for the user.
 */
export async function call(name, details = {}) {
  const body = JSON.stringify({ call: name, ...details });
  const response = await fetch("api", { method: "POST", body }).catch(() => null);
  if (!response || response.status === 403) throw new Error(STOPPED);
  if (!response.ok) throw new Error(await response.text());
  const { value, refusal } = await response.json();
  if (refusal !== undefined) throw new Error(refusal);
  return value;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
