"""Someone at a lesson or a drill, through WebDriver and with flag mode off."""

from selenium.webdriver import Keys

from tests.e2e import learner


class Learner(learner.Learner):
    def wait_for_question(self) -> None:
        self.player.expect(f"#{self.screen}-on:disabled")

    def status(self) -> str:
        return self.player.find(f"#{self.screen}-status").text

    def answer(self, *, right: bool = True) -> None:
        cell, is_mine = self.choice(right=right)
        pointing = self.player.point_at(cell, self.stage)
        # WebKitGTK's driver cannot release the right button, so the key flags.
        (pointing.send_keys("f") if is_mine else pointing.click()).perform()
        self.player.expect(f"#{self.screen}-text .{'right' if right else 'wrong'}")

    def go_on(self) -> None:
        self.player.find(f"#{self.screen}-on").send_keys(Keys.ENTER)
