"""What a person does on the page."""

from playwright.async_api import expect

HOST = "hangman.test"
PATIENCE_MS = 15_000


class Visitor:
    def __init__(self, page):
        self.page = page

    @property
    def code(self):
        return self.page.url.partition("#")[2]

    async def press(self, label):
        await self.page.get_by_role("button", name=label).first.click()

    async def sees(self, selector, text):
        await expect(self.page.locator(selector)).to_contain_text(text)
        await expect(self.page.locator(selector)).to_be_visible()

    async def sees_word(self, disguised):
        await expect(self.page.locator("#word b")).to_have_text([cell.strip("?") for cell in disguised])

    async def hears(self, text):
        await expect(self.page.locator("#spoken")).to_contain_text(text)

    async def set_up(self, name, button, **settings):
        """Fills in the form behind a button of the first screen, and leaves it open."""
        await self.page.fill("#name", name)
        await self.press(button)
        if settings:
            await self.page.click("#more summary")
        for setting, value in settings.items():
            control = self.page.locator(f"#setting-{setting}")
            if setting == "play":
                await control.locator(f"[value={value}]").check()
            elif isinstance(value, bool):
                await control.set_checked(value)
            elif await control.evaluate("control => control.tagName") == "SELECT":
                await control.select_option(value)
            else:
                await control.fill(str(value))

    async def choose_file(self, name, content):
        # Playwright would fill the input of a form that has yet to open, and opening clears it.
        await self.page.locator("#setup[open]").wait_for()
        await self.page.set_input_files("#word-file", {"name": name, "mimeType": "text/plain", "buffer": content})

    async def confirm(self):
        await self.page.click("#setup-go")
        await self.page.locator("#setup:not([open]), #setup-error:not(:empty)").wait_for(state="attached")
        assert await self.page.text_content("#setup-error") == ""
        await expect(self.page.locator("#room")).to_be_visible()

    async def open_room(self, name, button="Open a room", **settings):
        await self.set_up(name, button, **settings)
        await self.confirm()

    async def join(self, name):
        await self.page.fill("#name", name)
        await self.page.press("#name", "Enter")

    async def solve(self, word):
        await self.press("Solve")
        await self.page.fill("#answer", word)
        await self.page.press("#answer", "Enter")

    async def fits_the_screen(self):
        return await self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
