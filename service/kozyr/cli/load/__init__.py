"""The load that `kozyr bench` makes: two-seat Durak with a clock, and random legal moves.

It uses the generated stubs rather than `kozyr.client`, since it shares its cores with the server,
and since a benchmark must count the errors that the client would retry.
"""
