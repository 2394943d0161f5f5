"""Reads QR codes from pixels, as a phone's camera would."""

import io

import pygame
import zxingcpp


def scanned(surface):
    """The text of each QR code in the picture."""
    green = pygame.image.tobytes(surface, "RGB")[1::3]
    picture = memoryview(green).cast("B", (surface.height, surface.width))
    return [code.text for code in zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)]


def scanned_in_page(page):
    return scanned(pygame.image.load(io.BytesIO(page.screenshot())))


def scanned_in_window(game):
    game.app.frame()
    return scanned(game.app.window.native.get_surface())
