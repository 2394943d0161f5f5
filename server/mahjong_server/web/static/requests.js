// Calling the API. A failure carries a sentence for the reader, and the problem's code if any.

import { apiAddress } from "./page.js";

export async function request(path, { token, body, method = body ? "POST" : "GET" } = {}) {
  const response = await fetch(apiAddress(path), {
    method,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
  }).catch(() => null);
  if (response?.ok) return response;
  const problem = await response?.json().catch(() => null);
  const detail = problem?.detail ?? "The server cannot be reached. Try again in a moment.";
  throw Object.assign(new Error(detail), { code: problem?.code });
}
