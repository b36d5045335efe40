// Questions to the library. Their shapes are in `endpoints.d.ts`, which is generated from Rust.

/** @import { Endpoints, Failure } from "./endpoints.d.ts" */
import { pause } from "./dom.js";
import { update } from "./store.js";
import { send, UNREACHABLE } from "./transport.js";

/**
 * @template {keyof Endpoints} Name
 * @typedef {Endpoints[Name]["reply"] | Failure} Reply
 */

/**
 * @template {keyof Endpoints} Name
 * @param {Name} endpoint
 * @param {Endpoints[Name]["request"]} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply<Name>>}
 */
export async function call(endpoint, request, signal) {
  try {
    return JSON.parse(await send(endpoint, JSON.stringify(request), signal));
  } catch {
    return { error: UNREACHABLE, kind: "transport", line: null, column: null };
  }
}

/**
 * A reply that follows from the page's state and may be slow to come.
 *
 * A view asks each time that it is drawn. Only a changed request is sent, and the page is drawn
 * again when its reply arrives. So an old reply can never pass for a new one.
 * @template {keyof Endpoints} Name
 */
export class Query {
  /** The last reply. @type {Reply<Name> | null} */
  reply = null;
  /** Whether it answers the last request. */
  isCurrent = false;

  #endpoint;
  #request = "";
  #topic = "";
  #jobs = new AbortController();
  /** @type {Promise<Reply<Name> | null>} */
  #answer = Promise.resolve(null);

  /** @param {Name} endpoint */
  constructor(endpoint) {
    this.#endpoint = endpoint;
  }

  /** The last reply, unless it is a failure. @returns {Endpoints[Name]["reply"] | null} */
  get latest() {
    return this.reply && !("error" in this.reply) ? this.reply : null;
  }

  /** The same, if it answers the last request. @returns {Endpoints[Name]["reply"] | null} */
  get current() {
    return this.isCurrent ? this.latest : null;
  }

  /**
   * Gives the reply, or null if another request takes this one's place.
   * @param {Endpoints[Name]["request"]} request
   * @param {object} [options]
   * @param {string} [options.topic] A job on the same topic runs to its end first, since this one
   *   can use what it learns. Any other is cancelled.
   * @param {number} [options.delay] The milliseconds to wait for a further change.
   * @returns {Promise<Reply<Name> | null>}
   */
  ask(request, { topic, delay = 0 } = {}) {
    const text = JSON.stringify(request);
    if (text === this.#request) return this.#answer;
    if (topic !== this.#topic) this.cancel();
    this.#topic = topic ?? "";
    this.#request = text;
    this.isCurrent = false;

    const { signal } = this.#jobs;
    const isWanted = () => this.#answer === answer && !signal.aborted;
    /** @type {Promise<Reply<Name> | null>} */
    const answer = Promise.all([this.#answer, delay > 0 && pause(delay)]).then(async () => {
      if (!isWanted()) return null;
      const reply = await call(this.#endpoint, request, signal);
      if (!isWanted()) return null;
      this.reply = reply;
      this.isCurrent = true;
      update({});
      return reply;
    });
    this.#answer = answer;
    return answer;
  }

  /** Ends any job, and forgets the request and its reply. @returns {void} */
  forget() {
    this.reply = null;
    this.cancel();
  }

  /** Ends any job, and forgets the request unless it has an answer. @returns {void} */
  cancel() {
    this.#jobs.abort();
    this.#jobs = new AbortController();
    if (this.current) return;
    this.#request = "";
    this.#answer = Promise.resolve(null);
    this.isCurrent = false;
  }
}
