import './common.css';

export const Brand = () => (
  <span className="brand">
    <img src={`${import.meta.env.BASE_URL}icon.svg`} alt="" width={22} height={22} />
    Assay
  </span>
);
