"""Answers, with the numbers behind them under the names that an item's answer_metadata uses."""


def compared(lhs, comparison, rhs):
    return {"value": bool(comparison(lhs, rhs)), "lhs": lhs, "rhs": rhs}


def change(start, end):
    return {"value": end - start, "from": start, "to": end}


def correlation(fit):
    return {"value": fit["r"], "p_value": fit["p_value"]}


def significant(fit, direction=None):
    sign = {None: fit["slope"], "increased": 1, "decreased": -1}[direction]
    return {"value": bool(fit["p_value"] < fit["alpha"] and sign * fit["slope"] > 0), **fit}
