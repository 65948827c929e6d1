// Importing a module defines its tasks. These reach every one.
import '../analyses/registry';
import '../table/read';
import '../table/write';
