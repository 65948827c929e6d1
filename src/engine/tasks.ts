// Importing a module defines its tasks. These reach every one.
import '../analyses/registry';
import '../recipe/bundle';
import '../table/read';
import '../table/write';
import '../table/write/csv';
import './queries/grid';
