import type * as PlotlyTypes from 'plotly.js';
import bar from 'plotly.js/lib/bar';
import box from 'plotly.js/lib/box';
import core from 'plotly.js/lib/core';
import heatmap from 'plotly.js/lib/heatmap';
import stages from 'plotly.js/src/plot_api/subroutines';
import axes from 'plotly.js/src/plots/cartesian/axes';
import { styleAlikePointsOnce } from './alike-points';
import { inTurn } from './in-turns';

// Only SVG traces, so that every plot works without WebGL and saves as a true vector file.
export const Plotly = core as unknown as typeof PlotlyTypes;
Plotly.register([bar, box, heatmap] as never);
styleAlikePointsOnce();
stages.layoutStyles = inTurn(stages.layoutStyles);
stages.drawData = inTurn(stages.drawData);
axes.drawOne = inTurn(axes.drawOne);
