"""Read a maze of flat, upright tiles by their colours, without the network. `plan` leads."""
