import { call, drawnBoard, expect, openPanel, play, reload, setUp, state, tap, test, worded } from "./support/game.mjs";

const LONE_TILE = ["0 0 0 0", "0 8 0 0"];
const placeOf8 = async (page) => (await state(page)).board.flat().indexOf(8);

test("a lone copy plays a whole game offline, and draws what it holds", async ({ game, context }) => {
  await context.setOffline(true);
  await reload(game);
  expect((await drawnBoard(game)).flat().filter(Boolean)).toHaveLength(2);
  let now;
  do {
    now = await play(game, 23);
    expect(await drawnBoard(game)).toEqual(now.board);
  } while (!now.over);
  await expect(game.locator("#status")).toContainText(worded("GameOver"));
  for (const id of ["#score", "#best"]) await expect(game.locator(id)).toHaveText(now.score.toLocaleString("en-US"));
  for (const key of ["Space", "Enter", "r", "n", "Escape", "Backspace"]) await game.keyboard.press(key);
  await reload(game);
  expect(await state(game)).toEqual(now);
});

test("arrows, WASD and HJKL move by physical key in any layout", async ({ game, context }) => {
  const cdp = await context.newCDPSession(game);
  const keys = { 1: ["ArrowUp", "KeyW", "KeyK"], 13: ["ArrowDown", "KeyS", "KeyJ"], 4: ["ArrowLeft", "KeyA", "KeyH"], 7: ["ArrowRight", "KeyD", "KeyL"] };
  for (const [place, codes] of Object.entries(keys)) {
    for (const [code, key] of codes.flatMap((code) => ["Z", "ц", "Process"].map((key) => [code, key]))) {
      await setUp(game, ...LONE_TILE);
      await cdp.send("Input.dispatchKeyEvent", { type: "rawKeyDown", code, key });
      expect(await placeOf8(game), `${code} as ${key}`).toBe(Number(place));
    }
  }
});

test("one press is one move, none is dropped, and shortcuts and fields are left alone", async ({ game, context }) => {
  await call(game, "newGame", { rows: 8, cols: 8, seed: 1 });
  await game.evaluate(() => addEventListener("keydown", (event) => (window.wasPrevented = event.defaultPrevented)));
  for (let repeat = 0; repeat < 5; repeat++) await game.keyboard.down("ArrowDown");
  await game.keyboard.up("ArrowDown");
  expect([(await state(game)).moves, await game.evaluate(() => window.wasPrevented)]).toEqual([1, true]);
  const cdp = await context.newCDPSession(game);
  await Promise.all(Array.from({ length: 60 }, (_, press) => cdp.send("Input.dispatchKeyEvent", { type: "rawKeyDown", code: `Key${"AWDS"[press % 4]}` })));
  expect((await state(game)).moves).toBe(61);
  await game.keyboard.press("Control+a");
  expect(await game.evaluate(() => window.wasPrevented)).toBe(false);
  await openPanel(game, "boards");
  await game.locator("#seed").pressSequentially("wasd");
  await expect(game.locator("#seed")).toHaveValue("wasd");
  expect((await state(game)).moves).toBe(61);
});

test("the win blocks nothing, and mashed keys start no new game even after New Game was clicked", async ({ game }) => {
  await game.click("#new-game");
  await setUp(game, "1024 1024 0 0");
  await game.focus("#new-game");
  await game.keyboard.press("ArrowLeft");
  await expect(game.locator("#status")).toContainText("You made 2048");
  await expect(game.locator("#celebration")).toHaveCSS("pointer-events", "none");
  for (const key of ["Space", "Enter", "ArrowDown", "Space"]) await game.keyboard.press(key);
  expect(await state(game)).toMatchObject({ won: true, moves: 2, score: 2048 });
});

test("the direction buttons and a mouse drag move, and a drag within a button does not press it", async ({ game }) => {
  await setUp(game, ...LONE_TILE);
  await tap(game, "#right");
  expect(await placeOf8(game)).toBe(7);
  await setUp(game, ...LONE_TILE);
  const box = await game.locator("#new-game").boundingBox();
  await game.mouse.move(box.x + 70, box.y + 20);
  await game.mouse.down();
  await game.mouse.move(box.x + 10, box.y + 22);
  await game.mouse.up();
  expect(await placeOf8(game)).toBe(4);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test("a swipe anywhere moves; taps, short swipes, two fingers and cancelled touches do not", async ({ game, context }) => {
    const cdp = await context.newCDPSession(game);
    const touch = async (from, to, end = "touchEnd") => {
      await setUp(game, ...LONE_TILE);
      const points = (list) => list.map(([x, y], id) => ({ x, y, id }));
      await cdp.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: points(from) });
      await cdp.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: points(to) });
      await cdp.send("Input.dispatchTouchEvent", { type: end, touchPoints: [] });
      await game.evaluate(() => new Promise(requestAnimationFrame));
      return placeOf8(game);
    };
    expect(await touch([[180, 300]], [[211, 300]])).toBe(7);
    expect(await touch([[180, 300]], [[130, 240]])).toBe(1);
    expect(await touch([[40, 30]], [[45, 400]])).toBe(13);
    expect(await touch([[330, 600]], [[200, 600]])).toBe(4);
    expect(await touch([[180, 300]], [[180, 300]])).toBe(5);
    expect(await touch([[180, 300]], [[210, 300]])).toBe(5);
    expect(await touch([[180, 300]], [[280, 300]], "touchCancel")).toBe(5);
    expect(await touch([[100, 300], [100, 380]], [[200, 300], [200, 380]])).toBe(5);
    expect(await game.evaluate(() => [scrollY, String(getSelection())])).toEqual([0, ""]);
  });

  test("rotation in mid-slide is harmless, and help speaks of swipes", async ({ game }) => {
    await setUp(game, "2 2 0 4");
    await game.keyboard.press("ArrowRight");
    await game.setViewportSize({ width: 640, height: 360 });
    expect(await drawnBoard(game)).toEqual((await state(game)).board);
    await openPanel(game, "help");
    await expect(game.locator("#help-touch")).toBeVisible();
    await expect(game.locator("#help-keys")).toBeHidden();
  });
});

test("moves and undo animate with transforms and opacity alone, unless motion is off", async ({ game }) => {
  const animationsAfter = async (key) => {
    await drawnBoard(game);
    await game.waitForTimeout(100);
    await game.evaluate(() => (window.animated = []));
    await game.keyboard.press(key);
    await drawnBoard(game);
    await game.evaluate(() => new Promise(requestAnimationFrame));
    return game.evaluate(() => [...new Set(window.animated)].sort());
  };
  await game.evaluate(() => addEventListener("animationstart", (event) => event.elapsedTime === 0 && getComputedStyle(event.target).animationDuration !== "0s" && window.animated?.push(event.animationName.replace("-again", ""))));
  await setUp(game, "0 2 2 4");
  expect(await animationsAfter("ArrowLeft")).toEqual(["float", "grow", "join", "pop", "slide"]);
  expect(await animationsAfter("Control+z")).toEqual(["shrink", "slide"]);
  const animated = await game.evaluate(() => [...document.styleSheets[0].cssRules].filter((rule) => rule instanceof CSSKeyframesRule && rule.name !== "reveal").flatMap((rule) => [...rule.cssRules].flatMap((frame) => [...frame.style])));
  expect([...new Set(animated)].sort()).toEqual(["opacity", "transform"]);
  await game.emulateMedia({ reducedMotion: "reduce" });
  expect(await animationsAfter("ArrowLeft")).toEqual([]);
});

test("when frames are slow, keys that pile up are drawn without animation", async ({ game }) => {
  const animatesInOneLateFrame = async (...keys) => {
    await drawnBoard(game);
    await game.evaluate(() => {
      const request = requestAnimationFrame;
      window.requestAnimationFrame = (draw) => (window.drawLate = () => ((window.requestAnimationFrame = request), draw()));
    });
    for (const key of keys) await game.keyboard.press(key);
    await game.waitForTimeout(100);
    return game.evaluate(() => (window.drawLate(), document.querySelector("#tiles").getAnimations({ subtree: true }).length > 0));
  };
  await setUp(game, ...LONE_TILE);
  expect(await animatesInOneLateFrame("ArrowLeft")).toBe(true);
  expect(await animatesInOneLateFrame("ArrowDown", "ArrowRight")).toBe(false);
  expect(await drawnBoard(game)).toEqual((await state(game)).board);
  expect(await animatesInOneLateFrame("Control+z")).toBe(true);
});

test("the console has its documented calls, and a bad argument changes nothing", async ({ game }) => {
  expect(await call(game, "slideRow", [2, 2, 4])).toEqual({ row: [4, 4, 0, 0], gained: 4 });
  await call(game, "newGame", { seed: 7 });
  const start = await state(game);
  await call(game, "newGame", { seed: "7" });
  expect(await call(game, "exportGame")).toBe("p1.4x4.af63aa4c86019796.0..1b8ad654");
  expect(await game.evaluate(() => game2048.slide([[2, 2], [0, 4]], "left"))).toEqual({ board: [[4, 0], [4, 0]], gained: 4, moved: true });
  expect(await game.evaluate(() => game2048.slide([[2, 4], [0, 0]], "up"))).toEqual({ board: [[2, 4], [0, 0]], gained: 0, moved: false });
  expect(await call(game, "selfTest")).toEqual({ passed: 7, failed: 0 });
  const refusals = [
    ["move", "north", "direction"], ["move", undefined, "direction"], ["newGame", { rows: 9 }, "2 to 8"], ["newGame", { rows: 2.5 }, "whole number"],
    ["newGame", { board: [[2, 3], [0, 0]] }, "3 is not a tile"], ["newGame", { board: [[2, 2], [0]] }, "length"], ["newGame", { seed: {} }, "seed"],
    ["newGame", { board: [[2, 0], [0, 0]], score: -1 }, "score"], ["newGame", { size: 4 }, "no option size"], ["slideRow", "22", "array"],
    ["slide", [[2, 0], [0, 0]], "direction"], ["analyse", [[3, 0], [0, 0]], "3 is not a tile"], ["restore", 7, "text"],
    ["exportGame", "pdf", "format"], ["importGame", 7, "text"], ["importGame", "p1.4x4.af63", "cut short"],
  ];
  for (const [name, argument, cause] of refusals) await expect(call(game, name, argument)).rejects.toThrow(cause);
  expect(await state(game)).toEqual(start);
  const results = await game.evaluate(() => [game2048.undo(), game2048.move("up"), game2048.undo(), game2048.redo(), game2048.redo()]);
  expect(results).toEqual([false, true, true, true, false]);
});

test("the page gains no nodes between move 100 and move 10,000, beyond the faces of its tiles", async ({ game }) => {
  await call(game, "newGame", { rows: 8, cols: 8, seed: 1 });
  const nodesAfter = (moves) => game.evaluate(async (moves) => {
    for (let turn = 0; turn < moves; turn++) {
      game2048.move(["left", "down", "right", "up"][turn % 4]);
      if (turn % 100 === 99) await new Promise(requestAnimationFrame);
    }
    await new Promise(requestAnimationFrame);
    const tiles = [...document.querySelectorAll("#tiles > *")];
    const inside = tiles.map((tile) => tile.querySelectorAll("*").length);
    // Messages come and go, and a script is so fast that its win is still on screen.
    const lasting = "*:not(#notices *, #status, #win, #win *, .flourish, .flourish *)";
    return { outside: document.querySelectorAll(lasting).length - inside.reduce((sum, count) => sum + count), mostInATile: Math.max(...inside) };
  }, moves);
  const [early, late] = [await nodesAfter(100), await nodesAfter(10_000)];
  // A number of five digits has a span and a break in its face.
  expect([late.outside, late.mostInATile <= 3]).toEqual([early.outside, true]);
});
