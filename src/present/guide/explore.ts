import { tex, type Guide } from '../../core/guide';

export const profileGuide: Guide = {
  does: 'It describes every column, and looks for what would spoil an analysis: gaps, misspelt levels, identifiers, constants, repeated rows and wild values.',
  formula: [tex`x < Q_1 - 5\,(Q_3 - Q_1) \quad \text{or} \quad x > Q_3 + 5\,(Q_3 - Q_1)`],
  where: 'Such a value $x$ is reported as an outlier. $Q_1$ and $Q_3$ are the column’s quartiles.',
  use: 'First, on every new file, and again after preparing it.',
  avoid: 'As proof that the data is right. It cannot see a wrong value that looks plausible.',
  read: 'Each finding offers fixes, which become steps that you can undo. Ask why values are missing before you fill them: a gap can itself predict the target.',
  sources: ['Tukey (1977). Exploratory Data Analysis.'],
};

export const rowsGuide: Guide = {
  does: 'It lists the first rows of the table as the steps leave it.',
  use: 'To check what the steps did, or to put a few rows in a report.',
  avoid: 'To judge the whole table. Files are often sorted, so the first rows are not typical.',
  read: 'Rows keep their numbers from the file, even after a filter.',
};

export const distributionGuide: Guide = {
  does: 'It shows how one column’s values are spread. A number gets a histogram, a smooth density, a box plot and a test of normality. Levels and dates are counted.',
  formula: [
    tex`\hat f(x) = \frac{1}{n h} \sum_i \varphi\left(\frac{x - x_i}{h}\right)`,
    tex`h = 0.9 \, \min\!\left(s, \frac{Q_3 - Q_1}{1.34}\right) n^{-1/5}`,
  ],
  where: tex`The density puts a normal curve $\varphi$ of width $h$ on each of the $n$ values. $s$ is their standard deviation, and $Q_1$ and $Q_3$ their quartiles.`,
  use: 'Before any test or model, to find skew, outliers and separate humps.',
  avoid:
    'To decide on normality by the p-value alone. With thousands of rows it rejects harmless departures, and with a dozen it misses large ones.',
  read: 'The box holds the middle half of the values. Points along the QQ plot’s line are close to normal. A mean well above the median shows a long right tail, which a logarithm often mends.',
  sources: [
    'Silverman (1986). Density Estimation for Statistics and Data Analysis.',
    'Shapiro and Wilk (1965). An analysis of variance test for normality (complete samples).',
    'Tukey (1977). Exploratory Data Analysis.',
  ],
};

export const scatterGuide: Guide = {
  does: 'It draws each row as a point. It can add the least-squares line, and a loess curve, which fits a parabola to the points near each place.',
  formula: [
    tex`\hat y = \bar y + r \, \frac{s_y}{s_x} (x - \bar x)`,
    tex`w_i = \left(1 - \left|\frac{x_i - x}{d}\right|^3\right)^3`,
  ],
  where:
    '$r$ is the correlation, and $s$ a standard deviation. Loess at $x$ gives the weight $w_i$ to each point within $d$, the distance that takes in the span’s share of the points.',
  use: 'To see the shape of a relation before you measure or model it.',
  avoid: 'For columns with few values, whose points hide each other. Compare groups instead.',
  read: 'Where the curve leaves the line, the relation is not straight. Colour by a category to see whether it holds within groups, as it can even reverse.',
  sources: [
    'Cleveland and Devlin (1988). Locally weighted regression: an approach to regression analysis by local fitting.',
  ],
};

export const scatterMatrixGuide: Guide = {
  does: 'It draws a scatter plot for each pair of a few numbers.',
  formula: [tex`\binom{p}{2} = \frac{p\,(p - 1)}{2}`],
  where: 'That many pairs come from $p$ columns.',
  use: 'To look over up to six numbers at once for curves, clusters and outliers.',
  avoid: 'For more columns: use correlations or principal components.',
  read: 'Plots in a row share their vertical axis, and those in a column their horizontal one. Select points in one to find them in the others.',
  sources: ['Hartigan (1975). Printer graphics for clustering.'],
};

export const scatter3dGuide: Guide = {
  does: 'It draws three numbers as a cloud of points that you can turn.',
  use: 'To see groups or a plane that no pair of the columns shows.',
  avoid: 'To read values, or in print: a still picture hides depth.',
  read: 'Turn it before you conclude. Points that look close from one side may lie far apart.',
};

export const chartGuide: Guide = {
  does: 'It groups the rows by the columns across, in colour and in panels, and draws a statistic of each group, its spread, or the rows themselves. Dates are grouped by a period, and numbers with many values into bins.',
  formula: [tex`\text{SE} = \frac{s}{\sqrt n} \qquad \text{interval} = \bar y \pm t_{0.975,\,n-1}\,\text{SE}`],
  where: 'A group has $n$ rows, with the mean $\\bar y$ and the standard deviation $s$.',
  use: 'Bars compare amounts, lines and areas follow them in order, boxes and violins compare spreads, and a heat map crosses two columns.',
  avoid:
    'To test a difference: two intervals can overlap although the means differ. A bar of a mean hides the spread and the number of rows, so look at boxes too.',
  read: 'An interval or a standard error shows how well a mean is known, and narrows with more rows. A standard deviation shows how the rows vary, and does not.',
};

export const trendGuide: Guide = {
  does: 'It gathers the rows into periods, or along a number, and joins each one’s mean, total or count with a line.',
  formula: [tex`\text{total}_t = \sum_{i \in t} y_i \qquad \text{mean}_t = \frac{\text{total}_t}{n_t}`],
  where: 'Period $t$ has $n_t$ rows with a value.',
  use: 'To see growth, seasons and breaks over time.',
  avoid: 'To forecast or to test. It describes the past and fits no model.',
  read: 'A longer period smooths the line. A first or last period that the data only partly covers has too low a total, and a mean of few rows jumps about.',
};

export const correlationGuide: Guide = {
  does: 'It measures how closely each pair of numbers follows a straight line (Pearson), or any steady rise or fall (Spearman, which correlates their ranks).',
  formula: [
    tex`r = \frac{\sum_i (x_i - \bar x)(y_i - \bar y)}{\sqrt{\sum_i (x_i - \bar x)^2 \sum_i (y_i - \bar y)^2}}`,
    tex`t = r \sqrt{\frac{n - 2}{1 - r^2}}`,
  ],
  where: 'Each pair uses the $n$ rows that have both values. The p-value is that of $t$ on $n - 2$ degrees of freedom.',
  use: 'To screen many numbers for related pairs. Choose Spearman for ratings, skewed columns or outliers.',
  avoid: 'For a relation that rises and then falls, which can give 0. A correlation does not show a cause.',
  read: '$r$ runs from −1 to 1, and 0 means no straight relation. P-values are not adjusted, so about one unrelated pair in twenty falls below 0.05.',
  sources: [
    'Pearson (1895). Note on regression and inheritance in the case of two parents.',
    'Spearman (1904). The proof and measurement of association between two things.',
  ],
};

export const groupsGuide: Guide = {
  does: 'It asks whether groups differ by more than chance. A number gets Welch’s t test for two groups and ANOVA for more, with tests of ranks beside them. A category gets a cross-table and the chi-square test.',
  formula: [
    tex`t = \frac{\bar x_1 - \bar x_2}{\sqrt{s_1^2 / n_1 + s_2^2 / n_2}}`,
    tex`F = \frac{\mathit{SS}_\text{between} / (k - 1)}{\mathit{SS}_\text{within} / (n - k)}`,
    tex`\chi^2 = \sum \frac{(O - E)^2}{E}`,
  ],
  where: tex`Each of the $k$ groups has a mean $\bar x$, a standard deviation $s$ and a size. $\mathit{SS}$ is a sum of squares. A cell holds $O$ rows, where unrelated columns would give $E$.`,
  use: 'Where each row is a separate case in one group.',
  avoid:
    'For the same cases measured twice: use the paired t test. With expected counts under 5, trust Fisher’s test over chi-square.',
  read: 'The p-value is the chance of a difference at least this large if the groups were alike. It does not say that the difference matters: for that, read its interval and the effect size.',
  sources: [
    'Welch (1947). The generalization of “Student’s” problem when several different population variances are involved.',
    'Fisher (1925). Statistical Methods for Research Workers.',
    'Kruskal and Wallis (1952). Use of ranks in one-criterion variance analysis.',
  ],
};

export const meanTestGuide: Guide = {
  does: 'It tests a column’s mean against a value. For paired columns it tests the mean of each row’s difference.',
  formula: [tex`t = \frac{\bar x - \mu_0}{s / \sqrt{n}} \qquad d = \frac{\bar x - \mu_0}{s}`],
  where: tex`The $n$ values or differences have the mean $\bar x$ and the standard deviation $s$; $\mu_0$ is the value tested. $t$ has $n - 1$ degrees of freedom, and $d$ is Cohen’s effect size.`,
  use: 'To check a mean against a standard, or the same cases before and after.',
  avoid: 'For two separate groups. With few rows and wild values, read Wilcoxon’s test instead.',
  read: 'The interval holds the means that fit the data. If it leaves out the value tested, p is below 0.05. A large p-value does not show that there is no difference.',
  sources: [
    'Student (1908). The probable error of a mean.',
    'Wilcoxon (1945). Individual comparisons by ranking methods.',
  ],
};

export const pivotTableGuide: Guide = {
  does: 'It sorts the rows into groups down and across, and gives a count, total, mean or other summary for each pair of groups.',
  formula: [tex`c_{ij} = f(\{x_r : r \in R_i \cap C_j\}) \qquad c_{i\cdot} = f(\{x_r : r \in R_i\})`],
  where: tex`$R_i$ and $C_j$ are the rows of a group down and of a group across, $x$ is the value and $f$ the summary. A total $c_{i\cdot}$ comes from its rows, never from the cells.`,
  use: 'To see how a total splits up, or how a typical value differs between combinations of groups.',
  avoid:
    'To judge whether a difference is more than chance: use Group comparison. A mean of few rows is unsteady, so count the rows too.',
  read: 'Shares of the row compare the rows’ make-up, whatever their size. A pattern in the totals can reverse within every group, which is Simpson’s paradox.',
  sources: ['Simpson (1951). The interpretation of interaction in contingency tables.'],
};

export const descriptivesGuide: Guide = {
  does: 'It describes many columns side by side for each group: a number by its mean and standard deviation or its median and quartiles, and a category by its counts and percentages.',
  formula: [tex`\bar x = \frac{1}{n} \sum x_i \qquad s = \sqrt{\frac{\sum (x_i - \bar x)^2}{n - 1}}`],
  where: tex`Each column uses its own $n$ values in the group, so a gap in one column costs no row in another.`,
  use: 'To show who or what was studied, as the first table of a paper does.',
  avoid:
    'Tests of groups that were assigned at random, where any difference at the start is chance. For one column in depth, use Group comparison.',
  read: 'Half of a group’s values lie between Q1 and Q3. P-values are not adjusted, so about one column in twenty falls below 0.05 by chance.',
  sources: ['Welch (1951). On the comparison of several mean values: an alternative approach.'],
};
