// A game is drawn by `boards/<its name>.js` and styled by `boards/<its name>.css`.

export async function loadGame(name) {
  const sheet = document.createElement("link");
  Object.assign(sheet, { rel: "stylesheet", href: new URL(`boards/${name}.css`, import.meta.url) });
  const styled = new Promise((settle) => (sheet.onload = sheet.onerror = settle));
  document.head.append(sheet);
  const [game] = await Promise.all([import(`./boards/${name}.js`), styled]);
  game.preload();
  return game;
}
