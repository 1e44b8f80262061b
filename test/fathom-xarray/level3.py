"""Level 3: several terms at once, and several models."""

import operator

import xarray as xr

from diagnostics import INDICATORS, Water, layer_depth, phase_months
from operations import (
    annual,
    anomaly,
    column_means,
    common_grid_mean,
    level_nearest,
    mean,
    monthly,
    regression,
    regrid,
    statistic,
    total,
    trend,
)
from results import change, compared, correlation, significant
from wording import ALL_DEPTHS, GLOBE, named_period, term, years

DEFAULT_BASELINE = years(*term("anomaly")["default_baseline_period"])


def monthly_anomaly(quantity_in, period):
    return monthly(anomaly(quantity_in(period), quantity_in(DEFAULT_BASELINE)))


def derived(q, model, box, depths):
    """The question's derived quantity, as a function of the period."""
    return lambda period: Water(model, period, box, depths).quantity(q.said("implicit_derived_variable"))


def on_common_grid(models, box, field_of):
    maps = [regrid(column_means(field_of(model)), box, model.is_curvilinear) for model in models]
    return xr.concat(maps, "model")


def deviation(ensemble):
    return ensemble.where(ensemble.count("model") >= 2).std("model", ddof=1)


def L3_1(q, model):
    water = Water(model, q.period("time_period_yr"), q.box(), q.depths())
    means = annual(monthly(water.quantity(q.said("implicit_derived_variable"), water.area(q.said("qualified_area")))))
    return {"value": 10 * regression(means.year, means)["slope"]}


def L3_2(q, model):
    depth = mean(layer_depth(q.said("term_for_depth_layer"), model, q.period(), q.box()))

    def to_the_layer(period):
        if q.said("implicit_derived_variable") in INDICATORS:
            return level_nearest(derived(q, model, q.box(), ALL_DEPTHS)(period), depth)
        return derived(q, model, q.box(), (0, depth))(period)

    fit = trend(monthly_anomaly(to_the_layer, q.period()))
    return significant(fit, q.said("verb_change_direction")) | {"mean_layer_depth": depth}


def L3_3(q, model):
    first = monthly_anomaly(derived(q, model, q.box(), q.depths()), q.period())
    second = monthly_anomaly(lambda period: Water(model, period, q.box(), q.depths()).read(q.variable()), q.period())
    return correlation(regression(first, second))


def L3_4(q, model):
    water = Water(model, q.period(), q.box("implicit_region"), q.depths())
    months = phase_months(q.said("enso_phase"), model, q.period())
    names = q.said("depth_integrated_inventory"), q.said("implicit_derived_variable")
    return significant(regression(*(annual(monthly(water.quantity(name)).isel(time=months)) for name in names)))


def L3_5(q, model):
    series = monthly_anomaly(derived(q, model, GLOBE, q.depths("depth_range")), q.period())
    return significant(trend(annual(series)), q.said("verb_change_direction"))


def L3_6(q, model):
    quantity = derived(q, model, q.box(), q.depths())(q.period())
    months = phase_months(q.said("qualified_time"), model, q.period())
    return change(*(statistic(q.said("statistical_operator"), quantity.isel(time=some)) for some in (~months, months)))


def L3_7(q, model):
    water = Water(model, q.period("implicit_time_period"), q.box(), q.depths())
    first, second = (mean(water.quantity(q.said(f"derived_variable_{n}"))) for n in (1, 2))
    return {"value": first / second, "mean_1": first, "mean_2": second}


def L3_8(q, model):
    def inventory(n):
        water = Water(model, q.period(f"time_period_{n}"), q.box("implicit_region"), ALL_DEPTHS)
        return mean(water.quantity(q.said("depth_integrated_inventory"), water.area(q.said("qualified_area"))))

    return change(inventory(1), inventory(2))


def L3_9(q, model):
    def fraction(n):
        water = Water(model, q.period(f"time_period_{n}"), q.box(), q.depths("implicit_surface_depth"))
        cells = water.qualifies(q.said("descriptive_noun"))
        return mean(total(cells) / total(cells.notnull()))

    return change(fraction(2), fraction(1))


def L3_10(q, *models):
    ensemble = on_common_grid(models, q.box(), lambda m: Water(m, q.period(), GLOBE, q.depths()).read(q.variable()))
    size = abs(ensemble.mean("model"))
    spread = deviation(ensemble) / size.where(size >= term("spread")["zero_mean_threshold"])
    return compared(common_grid_mean(spread), operator.gt, term("significant")["spread_cv_threshold"])


def L3_11(q, *models):
    def recent_anomaly(model):
        periods = named_period("recent period"), named_period("pre-industrial period")
        return anomaly(*(Water(model, period, GLOBE, q.depths()).read(q.variable()) for period in periods))

    return {"value": common_grid_mean(deviation(on_common_grid(models, q.box(), recent_anomaly)))}


def L3_12(q, model):
    depth = layer_depth(q.said("term_for_depth_layer"), model, q.period(), q.box())
    return significant(trend(monthly(depth)), "increased")


def L3_13(q, *models):
    box = q.box("implicit_region")

    def ensemble_mean(period):
        if q.said("implicit_derived_variable").endswith(("inventory", "volume")):
            return sum(mean(derived(q, model, box, q.depths())(period)) for model in models) / len(models)
        ensemble = on_common_grid(models, box, lambda model: derived(q, model, GLOBE, q.depths())(period))
        return common_grid_mean(ensemble.mean("model"))

    return change(ensemble_mean(q.period("time_period_1")), ensemble_mean(q.period("time_period_2")))


def L3_14(q, model):
    water = Water(model, q.period(), q.box(), q.depths("depth_range"))
    series = (monthly(water.quantity(q.said(f"correlated_derived_variable_{n}"))) for n in (1, 2))
    first, second = (anomaly(one, one).values for one in series)
    r = {lag: regression(first[: first.size - lag], second[lag:])["r"] for lag in range(13) if first.size - lag >= 24}
    best = max(r, key=lambda lag: abs(r[lag]))
    return {"value": best, "best_r": r[best]}
