// The QR code of a link that holds a secret.

import { siteAddress } from "../page.js";

/**
 * The secret goes in a header, since addresses are logged. Without a picture the holder is hidden.
 * @param {HTMLElement} holder
 * @param {string} path Of this site, such as `/link`.
 * @param {string} secret
 */
export async function drawSecretQr(holder, path, secret) {
  const drawing = await fetch(siteAddress(`qr.svg?path=${path}`), {
    headers: { Fragment: secret },
    cache: "no-store",
  })
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => null);
  holder.hidden = !drawing;
  if (!drawing) return;
  holder.replaceChildren(new DOMParser().parseFromString(drawing, "image/svg+xml").documentElement);
}
