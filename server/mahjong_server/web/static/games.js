// A game is drawn by `boards/<kind>.js` and styled by `boards/<kind>.css`.
// The page holds each game's spec: its kind of board, and that board's sizes.

export async function loadGame(name) {
  const spec = JSON.parse(document.querySelector("[data-board-specs]").dataset.boardSpecs)[name];
  const sheet = document.createElement("link");
  Object.assign(sheet, { rel: "stylesheet", href: new URL(`boards/${spec.kind}.css`, import.meta.url) });
  const styled = new Promise((settle) => (sheet.onload = sheet.onerror = settle));
  document.head.append(sheet);
  const [game] = await Promise.all([import(`./boards/${spec.kind}.js`), styled]);
  game.preload();
  return { ...game, spec };
}
