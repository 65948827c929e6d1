export interface Study {
  /** Its picture in `pictures.json`. */
  id: string;
  title: string;
  question: string;
  /** Where its data comes from. */
  credit: string;
  /** A study of unrelated data sets has a part for each. Recipes are in `public/samples`. */
  parts: { recipe: string; title?: string }[];
}

export const STUDIES: Study[] = [
  {
    id: 'promotions',
    title: 'Promotion sales',
    question: 'One regression, or one for each cluster?',
    credit: 'Synthetic data',
    parts: [{ recipe: 'promotions' }],
  },
  {
    id: 'stores',
    title: 'Store sales',
    question: 'Network, forest or AdaBoost?',
    credit: 'Synthetic data',
    parts: [{ recipe: 'store-sales' }],
  },
  {
    id: 'cars',
    title: 'Used cars',
    question: 'Which decision tree prices a car best?',
    credit: 'Data: Kuiper (2008)',
    parts: [{ recipe: 'used-cars' }],
  },
  {
    id: 'brands',
    title: 'A map of brands',
    question: 'Which drinks compete with each other?',
    credit: 'Synthetic brands, and real road distances',
    parts: [
      { recipe: 'brand-rankings', title: 'Rankings' },
      { recipe: 'brand-switching', title: 'Similarities' },
      { recipe: 'road-distances', title: 'Distances' },
    ],
  },
  {
    id: 'customers',
    title: 'Customer segments',
    question: 'Four tables joined: who brings the takings?',
    credit: 'Synthetic data',
    parts: [{ recipe: 'customer-segments' }],
  },
  {
    id: 'garden',
    title: 'Next quarter’s sales',
    question: 'What will each department sell, and how sure is that?',
    credit: 'Synthetic data',
    parts: [{ recipe: 'garden-forecast' }],
  },
  {
    id: 'course',
    title: 'A data-mining course',
    question: 'The classic methods, in four lessons.',
    credit: 'Data: De Cock, Belanche, World Almanac; synthetic baskets',
    parts: [
      { recipe: 'course-regression', title: 'Regression' },
      { recipe: 'course-credit', title: 'Credit scoring' },
      { recipe: 'course-segments', title: 'Segments' },
      { recipe: 'course-baskets', title: 'Baskets' },
    ],
  },
  {
    id: 'algorithms',
    title: 'Watch an algorithm',
    question: 'Step through k-means, a tree, a network and more, or paint your own points.',
    credit: 'Data: Palmer penguins, and synthetic points',
    parts: [{ recipe: 'algorithms' }],
  },
];
