"""Seeded pages and windows that misbehave, and a judge of every reply by the application's own state.

A case is fair: whatever could make a reply untrue leaves a sign that a perfect observer would see by the time
of the reply, or by waiting for it. The signs are

- a request that is under way, or that starts within 0.25 s of the input;
- a busy or disabled state, or an open dialog;
- `aria-rowcount`, or a scroll area far larger than its rows;
- a value that reverts at once, or when the focus leaves;
- ticking, of which the case observes three changes before it acts.

A silent timer that reverts a value later is unknowable, and is never generated. A value that merely arrives
late is fair, since `changed` and `unknown` are true of it and only an error that denies it is not.
"""
