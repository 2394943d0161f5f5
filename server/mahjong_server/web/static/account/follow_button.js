// The Follow button on a player's page.

import { byId, messageOf, showTrouble } from "../page.js";
import { request } from "../requests.js";

const button = byId("follow");
const path = `me/follows?${new URLSearchParams({ name: button.dataset.name ?? "" })}`;

button.addEventListener("click", async () => {
  const wasFollowed = button.hasAttribute("data-followed");
  try {
    await request(path, { method: wasFollowed ? "DELETE" : "PUT" });
  } catch (error) {
    return showTrouble(messageOf(error));
  }
  showTrouble("");
  button.toggleAttribute("data-followed", !wasFollowed);
  button.textContent = wasFollowed ? "Follow" : "Unfollow";
});
