// JSON kept in the browser. Where storage is full or forbidden, the page works and forgets.

/**
 * @template T
 * @typedef {{read: () => T, write: (value: T | null) => void}} Slot
 */

/**
 * @template T
 * @param {string} name
 * @param {T} fallback
 * @param {"localStorage" | "sessionStorage"} [area]
 * @returns {Slot<T>} Writing null empties it.
 */
export function slot(name, fallback, area = "localStorage") {
  const key = `everwhile:${name}`;
  return {
    read() {
      try {
        return JSON.parse(window[area].getItem(key)) ?? fallback;
      } catch {
        return fallback;
      }
    },
    write(value) {
      try {
        if (value === null) window[area].removeItem(key);
        else window[area].setItem(key, JSON.stringify(value));
      } catch {
        // Nothing kept here is needed to go on playing.
      }
    },
  };
}

/** @param {string} world @returns {Slot<{actor: string, token: string} | null>} */
export function signIn(world) {
  return slot(`${world}:sign-in`, null);
}
