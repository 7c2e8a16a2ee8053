"""What the product needs of the machine: settings, files, storage, processes and a model's endpoint."""
