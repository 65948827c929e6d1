import { publicUrl } from '../offline/files';
import './common.css';

export const Brand = () => (
  <span className="brand">
    <img src={publicUrl('icon.svg')} alt="" width={22} height={22} />
    <span>Assay</span>
  </span>
);
