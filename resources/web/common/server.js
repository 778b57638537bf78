/** @file Requests over HTTP. */

export const PROTOCOL = 1;
const MOST_BYTES = 1024 * 1024;

/** Something was not done. The message is for a person, and the reason for the page. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {string} message
   */
  constructor(reason, message) {
    super(message);
    this.reason = reason;
  }
}

/**
 * Give the server's answer, or throw a `Refusal`.
 * @template T
 * @param {string} path
 * @param {object} [message] A file is sent as it is.
 * @param {Record<string, string>} [headers]
 * @returns {Promise<T>}
 */
export async function post(path, message = {}, headers = {}) {
  const body = message instanceof Blob ? message : new Blob([JSON.stringify(message)]);
  if (body.size > MOST_BYTES) {
    throw new Refusal("malformed", "A save of over 1 MiB can be opened only in a terminal.");
  }
  const response = await fetch(path, { method: "POST", body, headers }).catch(() => null);
  const answer = await response?.json().catch(() => undefined);
  if (!response || answer === undefined) {
    throw new Refusal("offline", "The server cannot be reached. Check your connection.");
  }
  if (!response.ok) throw new Refusal(answer.reason, answer.message);
  return answer;
}
