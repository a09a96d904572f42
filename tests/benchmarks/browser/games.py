"""Games in the stand-in."""

from tests.browser.foundry.game import Browsers, Game
from tests.browser.foundry.standin.world import PLAYER


async def open_game(browser, host, server, *, relayed):
    game = Game(Browsers(browser), host, host.origin, 14, relayed)
    await game.use(server, *server.new_table())
    return game


async def close_game(game):
    await game.console.close()
    for context in game.browsers.contexts.values():
        await context.close()


async def seated_game(browser, host, server, screens, *, relayed):
    game = await open_game(browser, host, server, relayed=relayed)
    more = ["cy", "di", "ed"]
    for user in more:
        game.world.add("User", _id=user, name=user.title(), role=PLAYER)
    return game, await game.start(*["ann", "bo", *more][: screens - 1])
