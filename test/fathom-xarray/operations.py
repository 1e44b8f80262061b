"""Selections, means and statistics, as the context's conventions and the glossary's methods define them."""

import numpy as np
import xarray as xr
from scipy import interpolate, stats

from wording import ALL_DEPTHS, SEA_FLOOR, term

COLUMNS = ("y", "x")
ALPHA = term("significant")["alpha"]


def select(field, box, depths=ALL_DEPTHS):
    inside = box.holds(field.lat, field.lon)
    field = field.where(inside).isel(y=inside.any("x").values, x=inside.any("y").values)
    if depths == SEA_FLOOR:
        return field.where(field.lev == field.lev.where(field.notnull()).max("lev"))
    return field.sel(lev=slice(*depths))


def level_nearest(field, depth):
    return field.sel(lev=[depth], method="nearest")


def column_means(field):
    return field.mean("time").mean("lev")


def area_mean(field):
    return field.weighted(field.area).mean(COLUMNS)


def is_total(quantity):
    """Inventories and volumes are already summed over space."""
    return quantity.dims == ("time",)


def mean(quantity):
    return float(quantity.mean() if is_total(quantity) else area_mean(column_means(quantity)))


def monthly(quantity):
    return quantity if is_total(quantity) else area_mean(quantity.mean("lev"))


def annual(series):
    return series.groupby("year").mean()


def total(field):
    return (field * field.area * field.dz).sum(("lev", *COLUMNS))


def pooled(name, values, dims=None):
    if name.endswith("th percentile"):
        return values.quantile(int(name.removesuffix("th percentile")) / 100, dims)
    if name.startswith("range"):
        return values.max(dims) - values.min(dims)
    methods = {"maximum": "max", "minimum": "min", "variance": "var", "standard deviation": "std"}
    return getattr(values, methods.get(name, name))(dims)


def statistic(name, quantity):
    return mean(quantity) if name == "mean" else float(pooled(name, quantity))


def anomaly(quantity, baseline):
    climatology = baseline.groupby("month").mean("time")
    return quantity - climatology.sel(month=quantity.month)


def complete_seasons(field, season):
    months = term("season")["season_definitions"][season]
    starts = [t for t in field.time.values[:-2] if t % 12 + 1 == months[0]]
    return field.sel(time=[start + step for start in starts for step in range(3)])


def depth_gradient(field):
    return field.copy(data=np.gradient(field.values, field.lev.values, axis=field.get_axis_num("lev")))


def regression(x, y, alpha=ALPHA):
    x, y = np.asarray(x), np.asarray(y)
    paired = np.isfinite(x) & np.isfinite(y)
    fit = stats.linregress(x[paired], y[paired])
    return {"slope": fit.slope, "r": fit.rvalue, "p_value": fit.pvalue, "alpha": alpha}


def trend(series, alpha=ALPHA):
    return regression(np.arange(series.size), series, alpha)


def regrid(plane, box, curvilinear):
    """A global map's values at the half degrees inside the box, which weigh by the cosine of latitude."""
    lat, lon = np.meshgrid(np.arange(-89.5, 90), np.arange(0.5, 360), indexing="ij")
    inside = box.holds(lat, lon)
    points = lat[inside], lon[inside]
    # Gaps are interpolated as a second field, since NaN would spread from corners that have no weight.
    layers = np.stack([plane.fillna(0), plane.isnull()], axis=-1)
    layers = np.concatenate([layers] * 3, axis=1)
    lats = np.concatenate([plane.lat] * 3, axis=1)
    lons = np.concatenate([plane.lon + shift for shift in (-360, 0, 360)], axis=1)
    if curvilinear:
        result = interpolate.griddata((lons.ravel(), lats.ravel()), layers.reshape(-1, 2), points[::-1])
    else:
        order = np.argsort(lons[0])
        result = interpolate.interpn((lats[:, 0], lons[0, order]), layers[:, order], points, bounds_error=False)
    values = np.where(result[:, 1] < 1e-12, result[:, 0], np.nan)
    return xr.DataArray(values, {"weight": ("point", np.cos(np.radians(points[0])))}, "point")


def common_grid_mean(points):
    return float(points.weighted(points.weight).mean())
