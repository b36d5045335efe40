// The text in Design as the editors see it, and the way that they change it.
//
// An editor keeps nothing of the puzzle. It draws the form that the library reads from the text,
// and a click sends edits, which come back as a new text.

/** @import { Edit, FileRequest, Form } from "../endpoints.d.ts" */
import { call, Query } from "../api.js";
import { update } from "../store.js";
import { draft, editDraft } from "./drafts.js";
import { showMishap } from "./textarea.js";

const reading = new Query("form");
/** The form that the last edit gave, which saves asking for it. @type {Form | null} */
let edited = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** The latest form, which may be of an earlier text. @returns {Form | null} */
export function latestForm() {
  if (edited?.rules === draft()) return edited;
  reading.ask({ rules: draft(), edits: [] }, { topic: "forms" });
  if (reading.isCurrent) edited = null;
  return edited ?? reading.latest;
}

/**
 * Edits the text. Quick clicks are taken in turn, each on the form that the last one left.
 * @param {(form: Form) => Edit[]} editsFor
 * @returns {void}
 */
export function edit(editsFor) {
  const run = async () => {
    const form = latestForm();
    if (form?.rules !== draft()) return;
    const reply = await call("form", { rules: form.rules, edits: editsFor(form) });
    if (form.rules !== draft()) return;
    if ("error" in reply) return showMishap(reply.error);
    edited = reply;
    update(editDraft(reply.rules, form.rules.length - reply.rules.length));
  };
  queue = queue.then(run).catch(reportError);
}

/**
 * @param {string} key
 * @param {string | null} value In TOML; null removes the key.
 * @param {number | null} [table] The index of a `[[move]]`.
 * @returns {Edit}
 */
export function set(key, value, table = null) {
  return { set: { table, key, value } };
}

/**
 * A string, a number or a list of them, in TOML.
 * @param {unknown} value
 * @returns {string}
 */
export function toml(value) {
  return Array.isArray(value) ? `[${value.map(toml).join(", ")}]` : JSON.stringify(value);
}

/**
 * Asks the library to make a file, and uses it or says why there is none.
 * @param {FileRequest} request
 * @param {(text: string) => void} use
 * @returns {Promise<void>}
 */
export async function withFile(request, use) {
  update({ mishap: null });
  const reply = await call("file", request);
  if ("error" in reply) showMishap(reply.error);
  else use(reply.text);
}
