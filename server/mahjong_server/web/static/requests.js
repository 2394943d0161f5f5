// Calling the API. A failure carries a sentence for the reader, and the problem's code if any.

import { apiAddress } from "./page.js";

export class Problem extends Error {
  /**
   * @param {string} detail
   * @param {string} [code] Absent when the server gave no answer.
   */
  constructor(detail, code) {
    super(detail);
    this.code = code;
  }
}

/**
 * @param {string} path
 * @param {{ token?: string, body?: object, method?: string }} [options]
 */
export async function request(path, { token, body, method = body ? "POST" : "GET" } = {}) {
  const isJson = body && !(body instanceof Blob);
  const response = await fetch(apiAddress(path), {
    method,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(isJson && { "Content-Type": "application/json" }),
    },
    body: isJson ? JSON.stringify(body) : body,
  }).catch(() => null);
  if (response?.ok) return response;
  const problem = await response?.json().catch(() => null);
  const detail = problem?.detail ?? "The server cannot be reached. Try again in a moment.";
  throw new Problem(detail, problem?.code);
}
