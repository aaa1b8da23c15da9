// A signed-in socket that mends itself. It resumes from its cursor, renews its subscriptions, and
// resends unanswered commands under their idempotency keys, so that each runs exactly once.

import { BASE } from "./api.js";
import { setClock } from "./curves.js";
import { Emitter } from "./emitter.js";

const PING_EVERY_MS = 20_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 10_000;
const COMMAND_KEEPS_MS = 30_000; // offline for longer, the player no longer means it
const SIGNED_OUT = ["bad_token", "not_logged_in", "banned"];

/** @param {string} reason @param {string} error @returns {object} A reply made on this side. */
function failure(reason, error) {
  return { type: "error", ok: false, error, detail: { reason } };
}

/**
 * Emits `welcome(frame, resumed)`, `live(isLive)`, `event(event)`, `observation(id, answer)`,
 * `trouble(id, error)` for a subscription, `redefined()` after a change of rules, and `ended(why)`.
 */
export class Session extends Emitter {
  /** @type {string | null} */ actor = null;
  /** @type {string | null} */ token = null;
  /** @type {string | undefined} */ admin;
  live = false;
  /** @type {WebSocket | null} */ #socket = null;
  /** @type {number | undefined} */ #cursor;
  #events = "addressed";
  #subscriptions = new Map();
  #unanswered = new Map();
  #count = 0;
  #failures = 0;
  #timer = 0;

  constructor() {
    super();
    addEventListener("online", () => this.token && !this.live && this.#connect());
  }

  /** @param {{actor: string, token: string}} signIn */
  open({ actor, token }) {
    Object.assign(this, { actor, token });
    this.#connect();
  }

  /** @param {string} [why] What to tell the player. */
  close(why = "") {
    Object.assign(this, { actor: null, token: null, admin: undefined });
    this.#hangUp();
    this.#cursor = undefined;
    for (const id of this.#unanswered.keys()) {
      this.#settle(id, failure("not_logged_in", "You are signed out."));
    }
    this.emit("ended", why);
  }

  /** Hang up, and keep the cursor for the next `open`. */
  suspend() {
    this.#hangUp();
  }

  /** @param {string} token */
  claimAdmin(token) {
    this.admin = token;
    this.#connect();
  }

  /** @param {boolean} all Whether to receive public events as well as those addressed to us. */
  hearAll(all) {
    const before = this.#events;
    this.#events = all ? "all" : "addressed";
    if (this.token && before !== this.#events) this.#connect();
  }

  /** @param {string} command @param {unknown[]} [args] @returns {Promise<any>} */
  command(command, args) {
    const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
    return this.#ask({ type: "command", command, args, key });
  }

  /** @param {object} query @returns {Promise<any>} An observation, or an error frame. */
  observe(query) {
    return this.#ask({ type: "observe", query });
  }

  /** @param {string} id @param {object} query */
  subscribe(id, query) {
    this.#subscriptions.set(id, query);
    this.#send({ type: "subscribe", id, query });
  }

  /** @param {string} id */
  unsubscribe(id) {
    if (this.#subscriptions.delete(id)) this.#send({ type: "unsubscribe", id });
  }

  /** @param {object} request @returns {Promise<any>} */
  #ask(request) {
    if (!this.token) return Promise.resolve(failure("not_logged_in", "Sign in first."));
    const frame = { ...request, id: ++this.#count };
    // The server hangs up on a frame over its limit, and sending it again would never end.
    if (new Blob([JSON.stringify(frame)]).size > 60_000) {
      return Promise.resolve(failure("too_large", "That is too long to send."));
    }
    return new Promise((resolve) => {
      this.#unanswered.set(frame.id, { frame, resolve, at: Date.now() });
      this.#send(frame);
    });
  }

  /** @param {number} id @param {object} reply */
  #settle(id, reply) {
    this.#unanswered.get(id).resolve(reply);
    this.#unanswered.delete(id);
  }

  /** @param {object} frame */
  #send(frame) {
    if (this.live) this.#socket.send(JSON.stringify(frame));
  }

  /** @returns {void} */
  #hangUp() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
      const socket = this.#socket;
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
      else socket.close();
    }
    this.#socket = null;
    this.live = false;
    this.emit("live", false);
  }

  /** @returns {void} */
  #connect() {
    this.#hangUp();
    const socket = new WebSocket(`${BASE.replace(/^http/, "ws")}/v0/session`);
    this.#socket = socket;
    socket.onopen = () => {
      const { token, admin } = this;
      const login = { token, admin, after: this.#cursor, events: this.#events };
      socket.send(JSON.stringify({ type: "login", id: "login", ...login }));
    };
    socket.onmessage = ({ data }) => {
      this.#watchSilence();
      this.#receive(JSON.parse(data));
    };
    socket.onclose = () => this.#retry();
    this.#watchSilence();
  }

  /** A dead network closes nothing, so a ping that goes unanswered counts as a close. */
  #watchSilence() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#send({ type: "ping" });
      this.#timer = setTimeout(() => this.#retry(), PING_EVERY_MS / 2);
    }, PING_EVERY_MS);
  }

  /** @returns {void} */
  #retry() {
    this.#hangUp();
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#timer = setTimeout(() => this.#connect(), wait * (0.5 + Math.random()));
  }

  /** @param {any} frame */
  #receive(frame) {
    if (SIGNED_OUT.includes(frame.detail?.reason)) this.close(frame.error);
    else if (frame.type === "welcome") this.#welcome(frame);
    else if (frame.id === "login") {
      this.admin = undefined; // it may be what was refused
      this.#retry();
    } else if (frame.type === "event") {
      this.#cursor = frame.event.seq;
      this.emit("event", frame.event);
    } else if (frame.type === "redefined") this.emit("redefined");
    else {
      if (frame.type === "observation") setClock(frame.as_of);
      if (this.#unanswered.has(frame.id)) this.#settle(frame.id, frame);
      else if (this.#subscriptions.has(frame.id)) this.#pushed(frame);
    }
  }

  /** @param {any} frame */
  #pushed(frame) {
    const { id, type, detail } = frame;
    if (type === "observation") this.emit("observation", id, frame);
    else if (detail?.retry_after_ms) {
      const again = () =>
        this.#subscriptions.has(id) && this.subscribe(id, this.#subscriptions.get(id));
      setTimeout(again, detail.retry_after_ms);
    } else if (type === "error") this.emit("trouble", id, frame);
  }

  /** @param {any} frame */
  #welcome(frame) {
    const resumed = this.#cursor !== undefined;
    this.#cursor = frame.cursor;
    this.#failures = 0;
    this.live = true;
    for (const [id, query] of this.#subscriptions) this.subscribe(id, query);
    for (const [id, waiting] of this.#unanswered) {
      if (Date.now() - waiting.at < COMMAND_KEEPS_MS) this.#send(waiting.frame);
      else
        this.#settle(id, failure("unreachable", "The connection was lost before an answer came."));
    }
    this.emit("live", true);
    this.emit("welcome", frame, resumed);
  }
}
