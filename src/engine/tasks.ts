// Importing a module defines its tasks. These two reach every one.
import '../analyses/registry';
import '../table/read';
