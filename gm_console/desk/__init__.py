"""One function for each thing that a person can do.

A public function here takes a `Home` and an `Actor`, checks who asks, opens one transaction and
calls the rules. Functions that take an open game run inside a transaction that is already open.
"""
