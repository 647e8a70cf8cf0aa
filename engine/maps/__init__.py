"""What zone maps and species maps share: classes, samples, cards and files."""
