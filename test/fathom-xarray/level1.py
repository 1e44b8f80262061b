"""Level 1: the question states everything."""

import operator

from operations import (
    annual,
    depth_gradient,
    level_nearest,
    mean,
    monthly,
    pooled,
    regression,
    select,
    statistic,
    total,
    trend,
)
from results import compared, correlation, significant
from wording import GLOBE, SEA_FLOOR


def stated_cells(q, model):
    return select(model.read(q.variable(), q.period()), q.box(), q.depths("depth_range"))


def L1_1(q, model):
    return {"value": statistic(q.said("statistical_operator"), stated_cells(q, model))}


def L1_2(q, model):
    return {"value": mean(total(stated_cells(q, model)))}


def L1_3(q, model):
    return {"value": statistic(q.said("statistical_operator"), depth_gradient(stated_cells(q, model)))}


def L1_4(q, model):
    return significant(trend(monthly(stated_cells(q, model)), q.number("significance_level")))


def L1_5(q, model):
    field = select(model.read(q.variable("base_variable"), q.period()), GLOBE, q.depths("depth_range"))
    return {"value": trend(annual(total(field)))["slope"]}


def L1_6(q, model):
    inventory = total(model.read(q.variable("base_variable"), q.period()))
    return {"value": statistic(q.said("statistical_operator"), inventory)}


def L1_7(q, model):
    slope = trend(annual(monthly(model.read(q.variable(), q.period()))))["slope"]
    return compared(slope, operator.gt, 0)


def L1_8(q, model):
    def side(n):
        field = select(model.read(q.variable(f"variable_{n}"), q.period(f"time_period_{n}")), q.box(f"region_{n}"))
        return statistic(q.said("statistical_operator"), level_nearest(field, q.number("depth")))

    return compared(side(1), q.comparison(), side(2))


def L1_9(q, model):
    judged = model.read(q.variable("condition_variable"), q.period())
    judged = pooled(q.said("condition_statistical_op"), judged, ("time", "lev"))
    chosen = q.comparison("condition_comparison_operator")(judged, q.number("condition_threshold"))
    field = select(model.read(q.variable(), q.period()).where(chosen), GLOBE, q.depths("depth_range"))
    return {"value": statistic(q.said("statistical_operator"), field)}


def L1_10(q, model):
    field = select(model.read(q.variable(), q.period()), q.box())
    return compared(statistic(q.said("statistical_operator"), field), q.comparison(), q.number("threshold"))


def L1_11(q, model):
    fields = (select(model.read(q.variable(f"variable_{n}"), q.period()), q.box()) for n in (1, 2))
    return correlation(regression(*(annual(monthly(field)) for field in fields)))


def L1_12(q, model):
    top = select(model.read(q.variable("variable_1"), q.period()), q.box()).isel(lev=[0])
    deepest = select(model.read(q.variable("variable_2"), q.period()), q.box(), SEA_FLOOR)
    lhs, rhs = (statistic(q.said("statistical_operator"), field) for field in (top, deepest))
    return {"value": lhs - rhs, "lhs": lhs, "rhs": rhs}
