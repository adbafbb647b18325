// Carries requests to the server. The static site puts its own module in this one's place.

/** A shared server gives each tab its share of the search time. */
const TAB = String(Math.floor(Math.random() * 2 ** 48));

/**
 * @param {string} request
 * @param {AbortSignal} [signal] Given with every search, to cancel it.
 * @returns {Promise<string>}
 */
export async function send(request, signal) {
  const response = await fetch("api", {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Tab": TAB },
    body: request,
    signal,
  }).catch((cause) => {
    throw new Error("The server does not answer. Is it still running?", { cause });
  });
  if (response.ok) return response.text();
  // A proxy's own error, while the server is away, is no JSON.
  const { error = "the server does not answer" } = await response.json().catch(() => ({}));
  throw new Error(error);
}
