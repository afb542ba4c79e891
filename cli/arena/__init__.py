"""`gamenight arena`: tournaments and experiments between AI players, with no Discord."""
