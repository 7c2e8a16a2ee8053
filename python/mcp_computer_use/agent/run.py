"""The agent's loop: look, ask the model, guard, act."""

import asyncio
import contextlib
import os
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import Any

from mcp import MCPError

from ..model.firewall import without_blobs
from ..model.lines import cut
from ..model.passwords import without_logins
from ..model.patterns import is_element
from ..server.watch.steps import summary
from ..system.models.exchange import Answer
from .clock import Clock
from .computer import Computer, Reply
from .context import Composer
from .evidence import Ledger
from .executor import Executor
from .guards import Call, Choice, Guards, Refusal, choice_in
from .memory import Memory
from .model_client import ModelClient
from .observer import Observer
from .options import Options
from .recovery import Recoveries
from .state import Ending, Phase, Profile, Step, TaskState
from .tools import Finish, GiveUp, Toolbox

_REPORTED = (
    "goal",
    "conclusion",
    "progress",
    "facts",
    "observation",
    "steps",
    "recoveries",
    "evidence",
    "files",
)
_PAUSED = "\nnote: the person paused you, and may have used the computer"
_UNSEEN = "Not observed, since the outcome of an action is unknown. Look before you go on."


class Agent:
    """`tell` is called whenever the state has changed."""

    def __init__(
        self,
        goal: str,
        options: Options,
        tell: Callable[[], None] = lambda: None,
        memory: Memory | None = None,
    ) -> None:
        self.options, self.memory = options, memory or Memory()
        profile = Profile(window=options.context_window_tokens)
        self.state = TaskState(goal=goal, context=profile, earlier=self.memory.tasks, facts=self.memory.facts)
        self.clock = Clock(options.max_seconds)
        self.tell = tell
        self.passwords = self.memory.passwords
        self.after_action: Callable[[int], Awaitable[None]] | None = None
        """Is given the step's number, and the next step waits for it."""
        self.is_free = asyncio.Event()
        """Not paused."""
        self.is_free.set()
        self.was_interrupted = False
        """A person has had the computer since the agent last looked."""
        self._task: asyncio.Task[None] | None = None
        self._must_stop = False

    async def run(self, computer: Computer) -> TaskState:
        state, computer.may_call = self.state, self.is_free
        self._task = asyncio.create_task(self._work(computer))
        try:
            await self._task
        except Ending as ending:
            state.status, state.conclusion = ending.status, self.clean(str(ending))
        except MCPError as error:
            state.status, state.conclusion = "failed", self.clean(f"the server has gone: {error}")
        except asyncio.CancelledError:
            state.status, state.conclusion = "stopped", "it was stopped"
            if not self._must_stop:
                raise
        finally:
            state.telemetry.seconds = round(self.clock.seconds, 3)
            state.telemetry.tool_calls = computer.calls
            state.telemetry.reply_bytes = computer.reply_bytes
            state.telemetry.tool_seconds = round(computer.seconds, 3)
            state.picture, state.files = None, list(filter(os.path.exists, computer.files))
            # Only now, since the model may need a password that the task gives.
            for name in _REPORTED:
                setattr(state, name, self.passwords.masked(getattr(state, name)))
            self.memory.add(state)
            self.tell()
        return state

    def stop(self) -> None:
        if self._task and not self._must_stop:
            self._task.cancel()
        self._must_stop = True

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """It makes no further call. One that is under way is the server's to end."""
        self.was_interrupted = True
        self.state.was_paused |= self.state.status == "running"
        self.is_free.clear()
        try:
            with self.clock.held():
                yield
        finally:
            self.is_free.set()

    def clean(self, thing: Any, most: int = 1_000_000) -> Any:
        """Fit for the state, which is shown and reported."""
        match thing:
            case str():
                return cut(without_blobs(self.options.mask.text(thing), Counter()), most)
            case list():
                return [self.clean(each, most) for each in thing]
            case dict():
                return {self.clean(key, most): self.clean(each, most) for key, each in thing.items()}
        return thing

    async def _work(self, computer: Computer) -> None:
        if self._must_stop:
            raise asyncio.CancelledError
        async with self.clock.running():
            await (await _Loop.begin(self, computer)).run()


class _Loop:
    def __init__(self, agent: Agent, computer: Computer, toolbox: Toolbox) -> None:
        self._agent, self._state, self._toolbox = agent, agent.state, toolbox
        state, options = agent.state, agent.options
        self._recoveries, self._guards = Recoveries(state), Guards(toolbox)
        self._observer = Observer(computer, options, state)
        self._ledger = Ledger(computer, self._observer, state)
        self._composer = Composer(options, computer.client.instructions or "")
        self._model = ModelClient(options, self._composer, state, self._recoveries)
        self._executor = Executor(
            computer, state, self._observer, self._ledger, self._guards, self._recoveries, agent.passwords
        )
        self._failed_tool: str | None = None

    @classmethod
    async def begin(cls, agent: Agent, computer: Computer) -> "_Loop":
        options, listed = agent.options, (await computer.client.list_tools()).tools
        toolbox = Toolbox(listed, options.surface, options.model_supports_vision, computer.has_vision)
        loop = cls(agent, computer, toolbox)
        while True:
            try:
                await loop._observer.begin(agent.memory.scope, bool(agent.memory.tasks))
                return loop
            except Ending:
                # A pause may have cut off the browser's start.
                if not agent.was_interrupted:
                    raise
                agent.was_interrupted = False

    async def run(self) -> None:
        agent, state = self._agent, self._state
        while state.telemetry.steps < agent.options.max_steps:
            await agent.is_free.wait()
            await self._look()
            agent.memory.scope = self._observer.scope
            if agent.was_interrupted:
                continue
            state.telemetry.steps += 1
            agent.tell()
            failed = self._failed_tool if state.phase == "recover" else None
            has_evidence = any(evidence.is_fresh for evidence in state.evidence)
            tools = self._toolbox.offer(state.phase, self._observer.has_pixels, has_evidence, failed)
            answer = await self._model.answer(tools, agent.tell)
            # What the model chose was meant for the screen as it was.
            if agent.was_interrupted:
                state.telemetry.steps -= 1
            else:
                await self._follow(answer)
            agent.tell()
        raise Ending("over_budget", f"the budget of {agent.options.max_steps} steps is used up")

    async def _look(self) -> None:
        state = self._state
        if self._agent.was_interrupted:
            self._agent.was_interrupted, self._executor.follows_action, state.picture = False, False, None
            self._ledger.expire()
            self._guards.note_success()
            state.last_reply += _PAUSED * (not state.last_reply.endswith(_PAUSED))
        if self._guards.must_look:
            state.observation = _UNSEEN
            return
        await self._observer.refresh(self._composer.reply_chars, self._executor.follows_action)
        self._ledger.place_new(self._observer.scope)
        if state.phase == "act" and not self._observer.scope:
            state.phase = "discover"

    async def _follow(self, answer: Answer) -> None:
        choice = Choice("", {}, "", "")
        try:
            choice = choice_in(answer)
            self._state.note(self._agent.clean(choice.progress), self._agent.clean(choice.fact))
            call = self._guards.admit(choice)
        except Refusal as refusal:
            # A slip of the pen leaves the model where it was.
            self._record(choice, "refused", f"refused: {refusal}")
            self._recoveries.grant(refusal.kind, self._agent.clean(str(refusal)))
            return
        self._recoveries.note("call")
        if isinstance(call.verb, GiveUp):
            self._record(choice, "gave_up", "gave up")
            raise Ending("gave_up", call.verb.reason)
        if isinstance(call.verb, Finish):
            await self._finish(choice, call.verb)
        else:
            await self._send(choice, call)
        if (further := len(answer.requests) - 1) > 0:
            self._state.last_reply += f"\nnote: {further} further calls were not made; use computer_batch"

    async def _finish(self, choice: Choice, finish: Finish) -> None:
        objection = await self._ledger.objection(finish.evidence)
        if self._agent.was_interrupted:
            self._ledger.expire()
            self._record(choice, "rejected", "rejected: the person paused you during the check")
            return
        if not objection:
            self._record(choice, "done", "done: the evidence was checked again, and holds")
            raise Ending("done", finish.summary)
        self._record(choice, "rejected", f"rejected: {objection}")
        self._recoveries.grant("rejected completion", self._agent.clean(objection))
        self._state.phase = "settle"

    async def _send(self, choice: Choice, call: Call) -> None:
        try:
            reply = await self._executor.send(call, self._composer.reply_chars)
        except (asyncio.CancelledError, MCPError):
            self._executor.note_cut_off(call)
            self._record(
                self._as_shown(choice, call), "unknown", "unknown: it was cut off, and may have had an effect"
            )
            raise
        outcome = reply.error["code"] if reply.error else reply.result.get("effect", "read")
        self._record(
            self._as_shown(choice, call), outcome, self._ledger.less_unlisted(_less_the_screen(call, reply))
        )
        self._failed_tool, agent = choice.tool, self._agent
        if agent.after_action and call.verb.acts and not agent.was_interrupted:
            await agent.after_action(self._state.telemetry.steps)
        # What a pause has cut off is no failure of the model's.
        is_cut_off = agent.was_interrupted and outcome == "USER_ACTIVE"
        phase: Phase = "settle" if is_cut_off else self._executor.next_phase(call, reply)
        self._state.phase = phase if self._observer.has_scope or phase == "settle" else "discover"
        if self._recoveries.is_spent("vision failure") and "computer_locate" in self._toolbox.verbs:
            self._toolbox.withdraw("computer_locate")
            self._state.last_reply += "\nnote: computer_locate keeps failing, and is no longer offered"

    def _as_shown(self, choice: Choice, call: Call) -> Choice:
        return replace(choice, arguments=self._executor.shown_arguments(call, choice.arguments))

    def _record(self, choice: Choice, outcome: str, text: str) -> None:
        state, clean = self._state, self._agent.clean
        if outcome in ("refused", "rejected"):
            state.objection = text
        else:
            state.objection, state.last_reply = "", text
        first, changes = summary(text)
        step = Step(
            number=state.telemetry.steps,
            phase=state.phase,
            tool=clean(choice.tool),
            arguments=clean(without_logins(choice.arguments), 500),
            outcome=outcome,
            reply=clean(first, 500),
            changes=clean(changes, 300) if outcome != "read" else [],
        )
        state.steps.append(self._agent.passwords.masked(step))


def _less_the_screen(call: Call, reply: Reply) -> str:
    """The next turn shows the screen anyway."""
    is_plain = call.verb.acts or not call.verb.arguments().keys() - {"within", "max_chars"}
    seen = reply.result.get("observations", [])
    if len(seen) != 1 or not is_plain or is_element(call.verb.arguments().get("within")):
        return reply.text
    head = re.search(rf'(?m)^{seen[0]["scope"]["ref"]} ".*', reply.text)
    return reply.text[: head.end()] if head else reply.text
